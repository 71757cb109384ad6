import { type Html, html, type Part } from "./html.ts";

interface Pen {
  colour?: number;
  background?: number;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with the escape character
const COLOUR_SEQUENCE = /\x1b\[([\d;:]*)m/;

/**
 * Terminal output with its colours, and no other control sequence. Every colour becomes the nearest of eight classes:
 * the CSP allows no inline style, and the theme can then keep each one readable.
 */
export function renderAnsi(output: string): Html {
  const parts: Part[] = [];
  let pen: Pen = {};
  for (const [at, piece] of output.split(COLOUR_SEQUENCE).entries()) {
    if (at % 2 === 1) pen = applyCodes(pen, piece);
    else if (piece !== "") {
      const classes = classesOf(pen);
      parts.push(classes ? html`<span class="${classes}">${piece}</span>` : piece);
    }
  }
  return html`${parts}`;
}

function applyCodes(before: Pen, sequence: string): Pen {
  let pen = { ...before };
  // The colon form of true colour has an empty colour-space field.
  const codes = sequence.replaceAll("::", ":").split(/[;:]/, 64).map(Number);
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    if (code === 0) pen = {};
    else if (code === 1) pen.bold = true;
    else if (code === 2) pen.dim = true;
    else if (code === 22) pen.bold = pen.dim = false;
    else if (code === 3 || code === 23) pen.italic = code === 3;
    else if (code === 4 || code === 24) pen.underline = code === 4;
    else if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) pen.colour = colourOf(code % 10, codes);
    else if ((code >= 40 && code <= 49) || (code >= 100 && code <= 107)) pen.background = colourOf(code % 10, codes);
  }
  return pen;
}

function colourOf(digit: number, rest: number[]): number | undefined {
  if (digit !== 8) return digit === 9 ? undefined : digit;
  if (rest.shift() === 2) return nearestColour(rest.splice(0, 3));
  const index = rest.shift() ?? 0;
  if (index < 16 || index > 231) return index < 16 ? index % 8 : 0;
  return nearestColour([36, 6, 1].map((step) => (Math.floor((index - 16) / step) % 6) * 51));
}

/** In the eight colours, red, green and blue are a bit each. */
function nearestColour(channels: number[]): number {
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  if (high - low < 40) return high > 200 ? 7 : 0;
  return channels.reduce((bits, channel, at) => (channel > (low + high) / 2 ? bits | (1 << at) : bits), 0);
}

function classesOf({ colour, background, ...styles }: Pen): string {
  const classes = Object.entries(styles).flatMap(([name, on]) => (on ? [name] : []));
  if (background !== undefined) classes.push(`bg${background}`);
  else if (colour !== undefined) classes.push(`fg${colour}`);
  return classes.join(" ");
}
