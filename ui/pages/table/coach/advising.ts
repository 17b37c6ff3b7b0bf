/** All that needs the solver. It is fetched as one file. */

export { showHint } from "./hint.tsx";
export { thinkAhead, tutorAllows } from "./tutor.tsx";
