export const isQuestion = (text: string): boolean =>
  /^\s*(?:why|how|what|when|where|which|who)\b|[?？]\s*$/i.test(text);
