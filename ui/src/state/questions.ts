import { create } from "zustand";

export interface Question<Answer extends string = string> {
  title: string;
  /** What will happen. A list is shown one line an item. */
  text: string | string[];
  /** The buttons' labels by answer. The first must be the one that loses nothing, since it gets the focus. */
  answers: Record<Answer, string>;
}

/** The questions that wait for the operator. The first is on the screen. */
export const useQuestions = create<{ waiting: (Question & { settle: (answer: string | null) => void })[] }>(() => ({
  waiting: [],
}));

/** Gives the operator's answer, or null if they closed the question. */
export function ask<Answer extends string>(question: Question<Answer>) {
  return new Promise<Answer | null>((resolve) => {
    const asked = {
      ...question,
      settle(answer: string | null) {
        useQuestions.setState(({ waiting }) => ({ waiting: waiting.filter((other) => other !== asked) }));
        resolve(answer as Answer | null);
      },
    };
    useQuestions.setState(({ waiting }) => ({ waiting: [...waiting, asked] }));
  });
}

/** Asks before something is lost. */
export const confirmed = async (title: string, text: Question["text"], action: string) =>
  (await ask({ title, text, answers: { cancel: "Cancel", proceed: action } })) === "proceed";
