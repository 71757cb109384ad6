const LONGEST_FOLDER_NAME = 200;

export function projectFolder(cwd: string): string {
  const path = cwd.normalize("NFC");
  const name = path.replace(/[^A-Za-z\d]/g, "-");
  if (name.length <= LONGEST_FOLDER_NAME) return name;
  const hash = path.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}
