import type { ReactNode } from 'react';
import { DragList, useDragItem } from './drag-list.tsx';
import { MoveButtons } from './move-buttons.tsx';
import { Row, type RowProps, Rows } from './rows.tsx';

function OrderedRow({ entryId, ...row }: RowProps & { entryId: string }): ReactNode {
  const [draggable, handle] = useDragItem(entryId, row.title);
  return <Row {...row} {...draggable} select={handle} />;
}

interface OrderedRowsProps<Entry> {
  list: Entry[];
  toRow: (entry: Entry, index: number) => RowProps;
  onReorder: (list: Entry[]) => void;
}

/** Rows that move by dragging, and by buttons for someone who cannot drag. */
export function OrderedRows<Entry extends { id: string }>({
  list,
  toRow,
  onReorder,
}: OrderedRowsProps<Entry>): ReactNode {
  return (
    <DragList list={list} ids={list.map(({ id }) => id)} onReorder={onReorder}>
      <Rows>
        {list.map((entry, index) => {
          const row = toRow(entry, index);
          const buttons = (
            <MoveButtons name={row.title} list={list} index={index} onReorder={onReorder} />
          );
          return <OrderedRow key={entry.id} entryId={entry.id} {...row} end={buttons} />;
        })}
      </Rows>
    </DragList>
  );
}
