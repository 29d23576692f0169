import { Download } from "lucide-react";
import { runAction } from "../../../state/notices";
import { fetchModels, lacksModels, readModels, useModels } from "./models";
import { WorkProgress } from "./WorkProgress";

const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;

/** Says which learned models are missing, and downloads them. With none missing it shows nothing. */
export function ModelOffer({ why, className = "" }: { why: string; className?: string }) {
  const state = useModels();
  const { list, isFetching, failure } = state;
  if (!list || !lacksModels(state)) return null;
  const missing = list.models.filter(({ installed }) => !installed);
  const hosts = new Set(missing.map(({ url }) => url.split("/")[2] || url));
  return (
    <section className={`stack model-offer ${className}`} aria-label="Learned models">
      <h3>Learned models</h3>
      <p className="hint">
        {why} They are downloaded once, from {[...hosts].join(" and ")}. Your photo is sent nowhere.
      </p>
      <ul>
        {missing.map(({ name, purpose, licence, bytes }) => (
          <li key={name} className="row" title={purpose}>
            <span className="caption grow">{name}</span>
            <small>
              {megabytes(bytes)}, {licence}
            </small>
          </li>
        ))}
      </ul>
      {isFetching ? (
        <WorkProgress label="Downloading" />
      ) : (
        <div className="row even">
          <button onClick={() => runAction(fetchModels())}>
            <Download /> Download {megabytes(missing.reduce((sum, { bytes }) => sum + bytes, 0))}
          </button>
          {failure && <button onClick={() => runAction(readModels())}>Check again</button>}
        </div>
      )}
      {failure && (
        <p className="caution" role="alert">
          {failure}
        </p>
      )}
    </section>
  );
}
