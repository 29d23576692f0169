import type { Reason } from "../engine/protocol";
import { reasonOf } from "../engine/socket";

/** Gives a request's refusals the words that fit what the operator was doing. */
export async function explained<T>(request: Promise<T>, words: Partial<Record<Reason, string>>) {
  try {
    return await request;
  } catch (error) {
    const reason = reasonOf(error);
    const text = reason && words[reason];
    throw text ? new Error(text, { cause: error }) : error;
  }
}
