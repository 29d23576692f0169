import { Dialog } from "../controls/Dialog";
import { useQuestions } from "../state/questions";

export function Questions() {
  const question = useQuestions(({ waiting }) => waiting[0]);
  if (!question) return null;
  const { title, text, answers, settle } = question;
  return (
    <Dialog key={title} title={title} onClose={() => settle(null)}>
      <div className="stack question">
        {[text].flat().map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <div className="row wrap answers">
        {Object.entries(answers).map(([answer, label], index) => (
          <button
            key={answer}
            className={index === 0 ? "" : "danger"}
            data-default={index === 0 || undefined}
            onClick={() => settle(answer)}
          >
            {label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
