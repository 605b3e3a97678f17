import { useSyncExternalStore } from 'react';
import type { Question } from '../../../../../server/contract/faq.ts';

/** By question id, each with its question as it was last seen. */
type Drafts = Map<string, { question: Question; text: string }>;

// Kept outside any screen, so that no push, change of page or lapsed session loses typed text.
let drafts: Drafts = new Map();
const listeners = new Set<() => void>();

function change(edit: (copy: Drafts) => void): void {
  drafts = new Map(drafts);
  edit(drafts);
  for (const listener of listeners) listener();
}

function watch(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The answers being typed. */
export function useDrafts(): Drafts {
  return useSyncExternalStore(watch, () => drafts);
}

export function writeDraft(question: Question, text: string): void {
  if (text === question.answer) discardDraft(question.id);
  else change((copy) => copy.set(question.id, { question, text }));
}

/** With `ifText`, only when nothing more has been typed since. */
export function discardDraft(id: string, ifText?: string): void {
  if (ifText === undefined || ifText === drafts.get(id)?.text) change((copy) => copy.delete(id));
}
