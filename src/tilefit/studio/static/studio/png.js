// A PNG from an SVG, for the site, whose Python cannot draw one.

import { Trouble } from "../common/api.js";

const ZOOM = 2;
const MOST_PIXELS = 12e6; // a phone's canvas holds little more

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
export async function pngOf(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const zoom = Math.min(ZOOM, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(Math.ceil(zoom * image.width), Math.ceil(zoom * image.height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob().catch(() => {
    throw new Trouble("this browser could not make the PNG; try SVG");
  });
}
