// Reading a photo, and keeping it for as long as the tab is open. A phone may well reload the page after using its camera.

const LONGEST_SIDE_PX = 2048;
/** sessionStorage holds some 2.5 million characters in Safari, and the editor's Undo needs room there too. */
const MOST_CHARACTERS = 1_500_000;

/**
 * These keys lie outside the store's prefix, so no export and no copy on the server has them. store.js removes them with all
 * other work. A JupyterHub's users share the browser's storage, and only the address tells whose page this is.
 */
const photoKey = (part) => `upstairs-photo:${part}${location.pathname.match(/\/user\/[^/]+/)?.[0] ?? ""}`;

/** Resolves to null if the browser cannot read it. An image element applies the rotation that a camera has noted in the file. */
const imageAt = (src) =>
  new Promise((resolve) => {
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: () => resolve(null), src });
  });

/** All further work is done on this copy, so that the whole photo is in memory only for a moment. */
function scaledDown(image) {
  const scale = Math.min(LONGEST_SIDE_PX / Math.max(image.naturalWidth, image.naturalHeight), 1);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = Object.assign(canvas.getContext("2d", { willReadFrequently: true }), { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  context.getImageData(0, 0, 1, 1); // This throws for a picture whose pixels the browser withholds.
  return canvas;
}

/** Resolves to { photo }, which is a canvas, or to { failure }, which names a text. */
async function readPhoto(file, limits) {
  if (file.size > limits.bytes) return { failure: "tooLarge" };
  const address = URL.createObjectURL(file);
  try {
    const image = await imageAt(address);
    return image.naturalWidth * image.naturalHeight > limits.pixels ? { failure: "tooLarge" } : { photo: scaledDown(image) };
  } catch {
    return { failure: "unreadable" };
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Store a text, or remove the entry if there is none. Returns whether the browser took it. */
function keepInTab(part, text) {
  try {
    sessionStorage.removeItem(photoKey(part));
    if (text) sessionStorage.setItem(photoKey(part), text);
    return true;
  } catch {
    return false;
  }
}

function keepPhoto(photo) {
  for (const quality of [0.85, 0.6, 0.3, 0.1]) {
    const text = photo.toDataURL("image/jpeg", quality);
    if (text.length <= MOST_CHARACTERS) return keepInTab("picture", text);
  }
  keepInTab("picture", null);
  return false;
}

/** Resolves to the kept photo with its marks, or to null if there is none or it is damaged. */
async function keptPhoto() {
  try {
    const [picture, marks] = [sessionStorage.getItem(photoKey("picture")), JSON.parse(sessionStorage.getItem(photoKey("marks")))];
    const numbers = [marks.heading, ...marks.cards.flatMap(([_name, corners]) => corners.flatMap(([x, y]) => [x, y]))];
    return picture.startsWith("data:") && numbers.every(Number.isFinite) ? { photo: scaledDown(await imageAt(picture)), ...marks } : null;
  } catch {
    return null;
  }
}
