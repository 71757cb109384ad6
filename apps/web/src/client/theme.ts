// The theme that the reader chose in a page holds for the whole app, for as long as the tab is open.

export function applyTheme(theme = sessionStorage.getItem("theme")): string | null {
  if (theme !== "light" && theme !== "dark") return null;
  sessionStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
  return theme;
}
