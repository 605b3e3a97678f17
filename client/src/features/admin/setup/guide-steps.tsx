import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { emailChange, newPassword } from '#contract/auth.ts';
import { orBlank } from '#contract/fields.ts';
import type { SettingsReply } from '#contract/settings.ts';
import type { GuideStep } from '#contract/setup.ts';
import { notify } from '#lib/notify.ts';
import { useUser } from '#lib/user.ts';
import { ButtonLink, ButtonRow } from '#ui/button.tsx';
import { Field } from '#ui/field.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { SecureForm } from '#admin/auth/secure-form.tsx';
import { useOverview } from '#admin/overview/overview-api.ts';
import { LayoutChoice } from '#admin/settings/layout-choice.tsx';
import { useSaveSettings, useSettings } from '#admin/settings/settings-api.ts';
import { TimeZoneSelect } from '#admin/settings/time-zone-select.tsx';
import { asStored, useSettingsEditor } from '#admin/settings/use-settings-editor.ts';
import { ShortForm } from '#admin/ui/short-form.tsx';
import { useEditor } from '#admin/ui/use-editor.ts';
import { ConnectionPanel } from './connections-page.tsx';
import { useSetOwnLogin } from './setup-api.ts';

const OWN_LOGIN = emailChange.extend({ newPassword: orBlank(newPassword) });

function OwnLoginForm({ saved }: { saved: string }): ReactNode {
  const setLogin = useSetOwnLogin();
  const form = useEditor({
    schema: OWN_LOGIN,
    initial: { email: saved, newPassword: '', currentPassword: '' },
    async save(typed) {
      await setLogin.mutateAsync(typed);
      notify.success('Saved');
      return { email: typed.email, newPassword: '', currentPassword: '' };
    },
  });
  return (
    <SecureForm form={form} passwordLabel="The password you have now" action="Save">
      <Field
        label="Your email"
        type="email"
        autoComplete="username"
        hint="You sign in with it, and hear of orders there."
        {...form.field('email')}
      />
      <Field
        label="A new password (optional)"
        type="password"
        autoComplete="new-password"
        {...form.field('newPassword')}
      />
    </SecureForm>
  );
}

function useIsDone(step: GuideStep['name']): boolean {
  return useOverview().data?.guide.some(({ name, isDone }) => name === step && isDone) ?? false;
}

/** The owner is in the US, so any other zone is a trip, or a browser that hides its own. */
function suggestTimeZone(): { timeZone: string } | undefined {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return /^(America|Pacific)\//.test(timeZone) ? { timeZone } : undefined;
}

function NameForm({ settings }: SettingsReply): ReactNode {
  const form = useSettingsEditor(
    'shop',
    settings,
    asStored('title', 'artistName', 'timeZone', 'ageGate', 'ageGateExit'),
    useIsDone('name') ? undefined : suggestTimeZone(),
  );
  return (
    <ShortForm form={form}>
      <Field label="Your shop's name" {...form.field('title')} />
      <Field label="Your name" {...form.field('artistName')} />
      <TimeZoneSelect saved={settings.timeZone} {...form.field('timeZone')} />
    </ShortForm>
  );
}

/** Saves at a tap, since the form's Save ends this step. */
function LayoutSwitch({ settings }: SettingsReply): ReactNode {
  const save = useSaveSettings('look', asStored('layout'));
  return (
    <LayoutChoice
      value={(save.isPending && save.variables.layout) || settings.layout}
      onChange={(layout) =>
        save.mutate({ layout }, { onError: (error) => notify.failure(error, 'That was not saved') })
      }
    />
  );
}

/** Each page's link back then leads to this step. */
function Errands({ links }: { links: Record<string, string> }): ReactNode {
  const { step = '' } = useParams();
  return (
    <ButtonRow>
      {Object.entries(links).map(([label, to]) => (
        <ButtonLink key={to} tone="secondary" to={`${to}?guide=${step}`}>
          {label}
        </ButtonLink>
      ))}
    </ButtonRow>
  );
}

function LoginStep(): ReactNode {
  const email = useUser()?.email ?? '';
  const isHers = useIsDone('email');
  return (
    <>
      <OwnLoginForm saved={isHers ? email : ''} />
      <Errands links={{ 'Change the secret question': '/admin/settings/login' }} />
    </>
  );
}

function NameStep(): ReactNode {
  return (
    <>
      <Loaded query={useSettings()}>
        {(reply) => (
          <>
            <LayoutSwitch {...reply} />
            <NameForm {...reply} />
          </>
        )}
      </Loaded>
      <Errands links={{ 'Choose your look': '/admin/settings/look' }} />
      <p>
        The About page and the FAQ start with sample links and answers, which speak in your name.
      </p>
      <Errands
        links={{ 'About page': '/admin/settings/about', 'Fixed questions': '/admin/settings/faq' }}
      />
    </>
  );
}

const errand = (text: string, links: Record<string, string>): ReactNode => (
  <>
    <p>{text}</p>
    <Errands links={links} />
  </>
);

export const STEPS: Record<GuideStep['name'], { title: string; content: ReactNode }> = {
  email: { title: 'Your login', content: <LoginStep /> },
  name: { title: 'Name and look', content: <NameStep /> },
  product: {
    title: 'Products',
    content: errand(
      'List one, or bring them from your old shop. If they are in Square, skip this: they come in when you connect it.',
      { 'Type one in': '/admin/products/new', 'Import a file': '/admin/import' },
    ),
  },
  shipping: {
    title: 'Shipping',
    content: errand(
      'The shop starts with rates that cover a tracked USPS parcel. Look them over and press Save. Read the sample policies too, since they are promises in your name.',
      {
        'Check the rates': '/admin/settings/shipping',
        'Read the policies': '/admin/settings/policies',
      },
    ),
  },
  tax: {
    title: 'Sales tax',
    content: errand(
      'Most artists collect it only for their own state. Give your rate, leave it to Square, or charge none.',
      { 'Choose how': '/admin/settings/tax' },
    ),
  },
  mail: {
    title: 'Mail',
    content: (
      <>
        <p>Receipts and tracking numbers go out through a mailbox of yours.</p>
        <ConnectionPanel name="mail" />
      </>
    ),
  },
  payments: { title: 'Square', content: <ConnectionPanel name="square" /> },
  rehearsal: {
    title: 'A $1 rehearsal',
    content: errand(
      "Only a real payment shows that it all works, and costs you just Square's fee. List something for $1, and buy it with your own card, postage and all. See that the receipt comes and the order waits to be shipped. Then refund it from its page, and archive the product.",
      { 'List it': '/admin/products/new', 'Your orders': '/admin/orders' },
    ),
  },
};
