import { byId, targetOf } from "./dom.ts";

/** A click on a picture shows it as large as the screen allows; a click on that, pixel for pixel. */
export function enlargePictures(): void {
  const dialog = byId<HTMLDialogElement>("enlarged");
  document.addEventListener("click", (event) => {
    const picture = targetOf(event, ".picture")?.querySelector("img");
    if (!picture) return;
    dialog.querySelector("div")?.replaceChildren(Object.assign(new Image(), { src: picture.src, alt: picture.alt }));
    dialog.showModal();
  });
  dialog.addEventListener("click", (event) => {
    const picture = targetOf(event, "img");
    if (picture) picture.classList.toggle("full-size");
    else dialog.close();
  });
}
