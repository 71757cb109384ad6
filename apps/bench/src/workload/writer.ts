const ENGLISH = `the a to of and in is that it for this with not on be we can as if are from by or so then when which
  should now will test file function error value type call check read change case first line before after because
  returns need only but one each new no its into still same use run does has all way see make here`.split(/\s+/);
const NOUNS = `user session request config cache token result options buffer stream path entry index node client
  server handler queue event state context message item record schema parser router timeout retry limit body header
  query table row column order invoice account payment worker job lock socket frame view model store`.split(/\s+/);
const VERBS = "get set load save parse build create update remove find render handle resolve send open close".split(
  " ",
);

/** Seeded prose, code and logs. Like a real session, it keeps returning to a few files and names. */
export class Writer {
  #state: number;
  #names: string[] = [];
  #files: { path: string; lines: string[] }[] = [];

  constructor(seed: number) {
    this.#state = seed;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  hex(digits: number): string {
    return Array.from({ length: digits }, () => this.below(16).toString(16)).join("");
  }

  /** Moves on to other files and names. */
  changeTopic(): void {
    const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
    const name = (): string =>
      this.#pick(this.below(2) ? VERBS : NOUNS) + capital(this.#pick(NOUNS)) + capital(this.#coinedWord());
    this.#names = Array.from({ length: 150 }, name);
    this.#files = Array.from({ length: 4 }, () => ({
      path: `src/${this.#pick(NOUNS)}/${this.#pick(NOUNS)}-${this.#pick(NOUNS)}.ts`,
      lines: Array.from({ length: 1500 }, () => this.#codeLine()),
    }));
  }

  prose(words: number): string {
    return Array.from({ length: words }, () => {
      const kind = this.below(40);
      const word = kind < 2 ? `\`${this.#pick(this.#names)}\`` : this.#pick(kind < 10 ? NOUNS : ENGLISH);
      return kind === 39 ? `${word}.\n\n` : `${word}${kind > 35 ? "." : ""} `;
    }).join("");
  }

  code(lines: number): { path: string; text: string } {
    const file = this.#pick(this.#files);
    const start = this.below(file.lines.length - lines);
    return { path: file.path, text: file.lines.slice(start, start + lines).join("\n") };
  }

  testLog(lines: number): string {
    const line = (): string =>
      ` \x1b[32m✓\x1b[0m ${this.#pick(this.#files).path} > ${this.#pick(this.#names)} (${this.below(300)} ms, seed ${this.hex(8)})`;
    return Array.from({ length: lines }, line).join("\n");
  }

  /** Stands for a project's own terms, which no dictionary holds. */
  #coinedWord(): string {
    const syllable = (): string => this.#pick([..."tnsrldcmpgbvk"]) + this.#pick([..."eaiou"]);
    return Array.from({ length: this.below(4) }, syllable).join("");
  }

  #codeLine(): string {
    const [a, b, noun] = [this.#pick(this.#names), this.#pick(this.#names), this.#pick(NOUNS)];
    const shapes = [
      `const ${noun} = await ${a}(${b}, ${this.below(999)});`,
      `if (!${a}.${noun}) throw new Error("${noun} is ${this.#pick(ENGLISH)} ${this.#pick(ENGLISH)}");`,
      `export async function ${a}(${noun}: string, ${b}?: number): Promise<void> {`,
      `return { ...${a}, ${noun}: ${b}.length };`,
      `for (const ${noun} of this.${a}) {`,
      `// ${this.prose(7).replace(/\s+/g, " ")}`,
      "}",
    ];
    return "  ".repeat(this.below(4)) + this.#pick(shapes);
  }

  /** Early items come up more often, as common words do. */
  #pick<Item>(items: readonly Item[]): Item {
    return items[this.below(this.below(items.length) + 1)] as Item;
  }
}
