import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Question } from '../../../../../server/contract/faq.ts';
import { api, orNull } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { Confirm } from '../../../ui/confirm.tsx';
import { allQuestions, answeredQuestions } from './question-source.ts';

interface ConfirmDeleteProps {
  question: Question;
  onDeleted: () => void;
  onCancel: () => void;
}

export function ConfirmDelete({
  question: { id, question },
  onDeleted,
  onCancel,
}: ConfirmDeleteProps): ReactNode {
  const remove = useMutation({
    mutationFn: () => orNull(api(`/admin/faq/${id}`, { method: 'DELETE' })),
    onSuccess() {
      for (const source of [allQuestions, answeredQuestions]) source.show({ type: 'delete', id });
      onDeleted();
      notify.success('Question deleted successfully');
    },
    onError: (error) => notify.failure(error, 'Failed to delete question'),
  });

  return (
    <Confirm
      title="Delete this question?"
      action="Delete"
      busy={remove.isPending}
      onConfirm={() => remove.mutate()}
      onCancel={onCancel}
    >
      <q>{question}</q> goes into the pit, and nothing comes back out.
    </Confirm>
  );
}
