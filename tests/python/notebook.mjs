// usage: node notebook.mjs PAGE STEPS [SCREENSHOT]
// Opens a page of notebook outputs, lets each play, and prints what each has after STEPS steps from its start.
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, steps, screenshot] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({ viewport: { width: 900, height: 1400 } });
const errors = [];
page.on("pageerror", (error) => errors.push(`${error}`));
await page.goto(pathToFileURL(file).href);
const frames = page.frames().slice(1);
for (const frame of frames) {
  await frame.locator("drove-sim").scrollIntoViewIfNeeded(); // it rests while out of view
  await frame.evaluate(() => document.querySelector("drove-sim").drove.ready);
  await frame.waitForFunction(() => document.querySelector("drove-sim").drove.clock > 5);
}
if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
const replay = (count) => {
  const sim = document.querySelector("drove-sim").drove;
  sim.pause();
  sim.restart();
  sim.step(count);
  return { x: [...sim.column("x")], fits: document.documentElement.scrollHeight <= innerHeight };
};
const views = await Promise.all(frames.map((frame) => frame.evaluate(replay, +steps)));
console.log(JSON.stringify({ errors, views }));
await browser.close();
