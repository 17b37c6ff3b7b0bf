/** Radio buttons side by side. */

interface Props<Value extends string> {
  name: string;
  legend: string;
  /** For a choice that its labels explain. */
  hideLegend?: boolean;
  /** The label of each value. A list keeps the order of values that are numbers. */
  choices: Record<Value, string> | [Value, string][];
  value: Value;
  disabled?: Value | false;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>(props: Props<Value>) {
  const { name, legend, choices, value, disabled, onChange } = props;
  const listed = Array.isArray(choices) ? choices : (Object.entries(choices) as [Value, string][]);
  return (
    <fieldset id={`${name}-choice`}>
      <legend class={props.hideLegend ? "visually-hidden" : undefined}>{legend}</legend>
      <div class="segments">
        {listed.map(([choice, label]) => (
          <label>
            <input
              type="radio"
              name={name}
              value={choice}
              checked={choice === value}
              disabled={choice === disabled}
              onChange={() => onChange(choice)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
