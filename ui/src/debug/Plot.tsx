import { STATS_KEPT } from "../state/journal";

interface Series {
  name: string;
  /** In milliseconds, oldest first. */
  values: number[];
}

/** The next of 1, 2, 5, 10, 20 and so on. */
function roundUp(value: number) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 5].find((factor) => factor * decade >= value) ?? 10) * decade;
}

export function Plot({ title, series }: { title: string; series: Series[] }) {
  const top = roundUp(Math.max(1, ...series.flatMap(({ values }) => values)) * 1.05);
  const pointsOf = (values: number[]) =>
    values.map((value, index) => `${STATS_KEPT - values.length + index + 1},${(top - value).toFixed(2)}`).join(" ");
  return (
    <figure className="plot panel" aria-label={title}>
      <figcaption className="row">
        <h3 className="grow">{title}</h3>
        {series.map(({ name, values }, index) => (
          <span key={name} className="legend" data-series={index}>
            {name} <b>{values.at(-1)?.toFixed(1) ?? "–"}</b>
          </span>
        ))}
      </figcaption>
      <div className="plot-scale hint">
        <span>{top} ms</span>
        <span>{top / 2}</span>
        <span>0</span>
      </div>
      <svg viewBox={`0 0 ${STATS_KEPT} ${top}`} preserveAspectRatio="none">
        <path d={[0, top / 2, top].map((y) => `M0 ${y}H${STATS_KEPT}`).join("")} />
        {series
          .map(({ name, values }, index) => <polyline key={name} data-series={index} points={pointsOf(values)} />)
          .reverse()}
      </svg>
      <div className="plot-time hint">
        <span>2 minutes ago</span>
        <span>now</span>
      </div>
    </figure>
  );
}
