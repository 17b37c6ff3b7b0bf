// Reads lists of one socket's messages, and prints what the page rebuilds from each.
import { readFileSync } from "node:fs";
import { Rebuilder } from "../../ui/pages/table/link/changes.ts";

const frozen = (value) => (
  Object.values(value ?? {}).forEach((inner) => typeof inner === "object" && frozen(inner)),
  Object.freeze(value)
);

const rebuilt = JSON.parse(readFileSync(0, "utf8")).map((messages) => {
  const rebuilder = new Rebuilder();
  return messages.map((message) => frozen(rebuilder.whole(message)));
});
console.log(JSON.stringify(rebuilt));
