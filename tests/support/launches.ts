import { addDays, dayIn } from '../../server/rules/days.ts';
import type { ProductEditor } from './product-editor.ts';

export const inDays = (days: number) => addDays(dayIn('America/New_York'), days);

export const FAN_SETTINGS = {
  offersAlerts: true,
  offersNews: true,
  postalAddress: 'PO Box 13\nSalem, MA 01970',
  fanMailsPerHour: 18_000,
};

/** A run that closes in a week and ships in 30 days, with its calls. */
export async function openRun(owner: ProductEditor, productId: string, terms: object = {}) {
  const closesAt = `${inDays(7)}T12:00:00Z`;
  const { id } = (
    await owner
      .post('/preorders', { productId, closesAt, shipsBy: inDays(30), ...terms })
      .expect(201)
  ).body;
  return {
    id: id as string,
    read: () => owner.read(`/preorders/${id}`),
    step: (name: string, body?: object) => owner.post(`/preorders/${id}/${name}`, body),
  };
}

/** The path of the link in a mail's text that starts with `prefix`. */
export const pathIn = (text: string, prefix: string) =>
  new RegExp(`${prefix}[\\w-]+`).exec(text)![0];
