/** The form's bonus. */

import { useRef } from "preact/hooks";
import { _ } from "../../lib/i18n.ts";
import { type Bonus, draft, limits, type Step, usual } from "./draft.ts";
import { CheckField, Entries, NumberField } from "./fields.tsx";
import { Line } from "./lists.tsx";

const USUAL_STEP = 10;

function StepFields({ step, reachable, least }: { step: Step; reachable: number; least: number }) {
  return (
    <>
      <NumberField label={_("Total to reach")} of={step} name="threshold" min={1} max={reachable} />
      <NumberField label={_("Points won")} of={step} name="points" min={least} max={limits.points} />
    </>
  );
}

function Growth({ bonus, reachable }: { bonus: Bonus; reachable: number }) {
  bonus.steps ??= [];
  const { steps, per_point: n } = bonus;
  const last = steps.at(-1) ?? bonus;
  const next = {
    threshold: Math.min(last.threshold + USUAL_STEP, reachable),
    points: last.points + USUAL_STEP,
  };
  const summary = steps.map(({ points, threshold }) =>
    _("{points} if ≥ {threshold}", { points: points || 0, threshold: threshold || 0 }),
  );
  if (n) summary.push(_("+{n} for each point past {threshold}", { n, threshold: bonus.threshold || 0 }));
  return (
    <Line id="growth" title={_("A bonus that grows")} summary={summary.join(", ") || _("no")}>
      <Entries entries={steps} adding={_("A higher step")} next={steps.length < limits.steps && next}>
        {(step) => <StepFields step={step} reachable={reachable} least={1} />}
      </Entries>
      <NumberField
        label={_("Points for each point past the total to reach")}
        of={bonus}
        name="per_point"
        min={0}
        max={limits.per_point}
        optional
      />
    </Line>
  );
}

export function BonusCard() {
  const { rules } = draft;
  const reachable = rules.rows.reduce((sum, row) => sum + 5 * (row.face ?? 0), 0);
  // Ticking the box again brings this back.
  const lastBonus = useRef(usual.rules.bonus);
  lastBonus.current = rules.bonus || lastBonus.current;
  if (!reachable) return null;
  return (
    <section id="bonus" class="card">
      <h2>
        <CheckField
          label={_("Bonus for rows 1 to 6")}
          checked={Boolean(rules.bonus)}
          store={(checked) => Object.assign(rules, { bonus: checked && lastBonus.current })}
        />
      </h2>
      {rules.bonus && (
        <>
          <div class="pair">
            <StepFields step={rules.bonus} reachable={reachable} least={0} />
          </div>
          <ul class="plain items">
            <Growth bonus={rules.bonus} reachable={reachable} />
          </ul>
        </>
      )}
    </section>
  );
}
