import { hideEmailAddresses } from "./email-addresses.ts";
import { homeAround, homeShortener } from "./home-folder.ts";
import type { SecretOptions } from "./masker.ts";

export interface MaskOptions extends SecretOptions {
  /** The folder to show as `~`, or each of its paths if it is reached through a link. */
  home?: string | readonly string[];
}

/** A function that hides who wrote a text in one of `folders`. That is no secret to rotate, so it makes no findings. */
export function identityHider({ home, allowed }: MaskOptions, folders: Iterable<string>): (text: string) => string {
  const shortenHome = home === undefined ? undefined : homeShortener([home, [...folders].flatMap(homeAround)].flat());
  return (text) => {
    const withoutAddresses = hideEmailAddresses(text, allowed);
    return shortenHome?.(withoutAddresses) ?? withoutAddresses;
  };
}
