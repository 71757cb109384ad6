/** The text as an http(s) URL. Anything else could start a program when it is opened. */
export function webUrl(text: string | undefined): URL | undefined {
  return text && /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}
