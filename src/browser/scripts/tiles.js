// Joins tiles into one picture, on a canvas that is in no document.

/** @type {OffscreenCanvasRenderingContext2D | null} */
let mosaic = null;

/** @param {number} width @param {number} height */
function beginMosaic(width, height) {
  // This keeps it off the graphics card, whose limit is the reason for the tiles.
  mosaic = new OffscreenCanvas(width, height).getContext('2d', {alpha: false, willReadFrequently: true});
}

/** @param {string} base64 @param {number} x @param {number} y */
async function addTile(base64, x, y) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const tile = await createImageBitmap(new Blob([bytes]));
  mosaic?.drawImage(tile, x, y);
  tile.close();
}

/** The picture in Base64. @param {string} type @param {number} quality */
async function endMosaic(type, quality) {
  const canvas = mosaic?.canvas;
  mosaic = null;
  const [blob, reader] = [await canvas?.convertToBlob({type, quality}), new FileReader()];
  if (blob?.type !== type) throw new Error('the picture was not made');
  reader.readAsDataURL(blob);
  await new Promise(done => reader.addEventListener('loadend', done));
  return String(reader.result).split(',')[1];
}
