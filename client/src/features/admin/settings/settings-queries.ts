import { queryOptions } from '@tanstack/react-query';
import {
  SETTINGS_FORMS,
  type SettingsForm,
} from '../../../../../server/contract/settings-forms.ts';
import type { Settings, SettingsReply } from '../../../../../server/contract/settings.ts';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { queryClient, SITE_KEY } from '../../../lib/query-client.ts';
import { type Draft, useDraft } from '../../../lib/use-draft.ts';

export const settingsQuery = queryOptions({
  queryKey: ['admin', 'settings'],
  queryFn: () => api<SettingsReply>('/admin/settings'),
  // A form must not start from what was true on an earlier visit.
  gcTime: 0,
});

/** One page of settings. `toValues` gives its fields as the owner would type them. */
export function useSettingsDraft<Values extends object>(
  form: SettingsForm,
  settings: Settings,
  toValues: (settings: Settings) => Values,
): Draft<Values> {
  return useDraft({
    schema: SETTINGS_FORMS[form],
    initial: toValues(settings),
    async save(body) {
      const reply = await api<SettingsReply>(`/admin/settings/${form}`, { method: 'PUT', body });
      queryClient.setQueryData(settingsQuery.queryKey, reply);
      await queryClient.invalidateQueries({ queryKey: SITE_KEY });
      notify.success('Saved');
      return toValues(reply.settings);
    },
  });
}
