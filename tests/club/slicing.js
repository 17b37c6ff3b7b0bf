/** The slices of each zip on standard input. Both ways, files are in base 64. */

import { readFileSync } from "node:fs";
import { slicesOfArchive } from "../../ui/old/club/archive.js";

const encoded = async (file) => Buffer.from(await file.arrayBuffer()).toString("base64");
const answers = JSON.parse(readFileSync(0, "utf8")).map(async (text) => {
  const slices = await slicesOfArchive(new File([Buffer.from(text, "base64")], "club.zip"));
  return slices && Promise.all(slices.map(encoded));
});
console.log(JSON.stringify(await Promise.all(answers)));
