import { expect, it } from "vitest";
import { remoteName } from "../src/projects/remote.ts";

it.each([
  ["github.com/acme/shop", "git@github.com:acme/shop.git github.com:acme/shop https://me:pw@GitHub.com/acme/shop/"],
  [
    "github.com/acme/shop",
    "ssh://git@ssh.github.com:443/acme/shop.git git@github-work:acme/shop gh:acme/shop git@work.github.com:/acme/shop",
  ],
  ["gitlab.com/acme/web/shop", "https://gitlab.com/acme/web/shop.git git@gitlab.com-work:acme/web/shop"],
  [
    "git.example.com/acme/shop",
    "https://git.example.com/scm/acme/shop.git ssh://git@git.example.com:7999/acme/shop.git",
  ],
  [
    "dev.azure.com/acme/web/shop",
    "git@ssh.dev.azure.com:v3/acme/web/shop https://acme@dev.azure.com/acme/web/_git/shop https://acme.visualstudio.com/web/_git/shop",
  ],
  [undefined, "origin main..HEAD https://example.com"],
])("names %s by any spelling", (name, urls) => {
  for (const url of urls.split(" ")) expect(remoteName(url), url).toBe(name);
});
