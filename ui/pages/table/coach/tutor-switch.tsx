import { _ } from "../../../lib/i18n.ts";
import { remember } from "../../../lib/memory.ts";
import { isTutorOffered, wantsTutor } from "./state.ts";

function toggle() {
  wantsTutor.value = !wantsTutor.value;
  remember("tutor", wantsTutor.value);
}

export function TutorSwitch() {
  if (!isTutorOffered.value) return null;
  return (
    <label id="tutor" class="check">
      <input type="checkbox" checked={wantsTutor.value} onChange={toggle} />
      <span>
        {_("Tutor")} <small>{_("stops you before a blunder; counts as hints")}</small>
      </span>
    </label>
  );
}
