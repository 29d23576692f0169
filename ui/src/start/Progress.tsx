import { Check } from "lucide-react";

const STAGES = ["Name", "Projector", "White", "Photo", "Regions", "Look", "Promote"] as const;
export type Stage = (typeof STAGES)[number];

/** Where New show has got to. Its first two stages are on the start page, and the rest in the show. */
export function Progress({ stage }: { stage: Stage }) {
  const at = STAGES.indexOf(stage);
  return (
    <ol className="progress" aria-label="Steps">
      {STAGES.map((name, index) => (
        <li key={name} aria-current={index === at ? "step" : undefined} data-done={index < at || undefined}>
          <i>{index < at ? <Check /> : index + 1}</i> <span>{name}</span>
        </li>
      ))}
    </ol>
  );
}
