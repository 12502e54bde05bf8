// What the arena's canvas has put on the screen. A screenshot shows that for either renderer.

import type { WebDriver } from 'selenium-webdriver';

export interface Picture {
  renderer: string;
  /** How many colours there are, at four bits a channel. A blank canvas has one. */
  colours: number;
  /** How many pixels have the warm glow of a lantern's paper. */
  warm: number;
}

export async function pictureOfArena(driver: WebDriver): Promise<Picture> {
  const showHud = (opacity: string) =>
    driver.executeScript(async (opacity: string) => {
      document.getElementById('app')?.style.setProperty('opacity', opacity);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    }, opacity);
  await showHud('0');
  const screenshot = await driver.takeScreenshot();
  await showHud('');
  return driver.executeScript(measure, screenshot);
}

/** Runs in the page, which can decode a PNG. */
async function measure(screenshot: string): Promise<Picture> {
  const image = new Image();
  image.src = `data:image/png;base64,${screenshot}`;
  await image.decode();
  const { width, height } = image;
  const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  copy.drawImage(image, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const colours = new Set<number>();
  let warm = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
    colours.add(((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4));
    if (red > 225 && red > blue + 60) warm++;
  }
  const renderer = document.querySelector<HTMLElement>('#stage canvas')?.dataset.renderer ?? '';
  return { renderer, colours: colours.size, warm };
}
