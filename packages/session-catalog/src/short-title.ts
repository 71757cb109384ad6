const LENGTH = 100;

export function shortTitle(text: string): string {
  const characters = [
    ...text
      .slice(0, LENGTH * 8)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return (
    characters.slice(0, characters.length > LENGTH ? LENGTH - 1 : LENGTH).join("") +
    (characters.length > LENGTH ? "…" : "")
  );
}
