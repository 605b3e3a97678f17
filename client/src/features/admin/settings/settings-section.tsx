import { useQuery } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { Icon } from '../../../ui/icon.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { NotFound } from '../../../ui/not-found.tsx';
import { AdminPage } from '../ui/admin-page.tsx';
import { Row, Rows } from '../ui/rows.tsx';
import { AboutSettings } from './about-settings.tsx';
import { FaqSettings } from './faq-settings.tsx';
import { LoginSettings } from './login-settings.tsx';
import { PolicySettings } from './policy-settings.tsx';
import { PropSettings } from './prop-settings.tsx';
import { ShippingSettings } from './shipping-settings.tsx';
import { ShopSettings } from './shop-settings.tsx';
import { TaxSettings } from './tax-settings.tsx';
import { settingsQuery } from './use-settings-editor.ts';

interface Page {
  path: string;
  title: string;
  summary: string;
  Form: ComponentType<SettingsReply>;
}

const PAGES: Page[] = [
  { path: 'shop', title: 'Your shop', summary: 'Names, time zone, age gate', Form: ShopSettings },
  {
    path: 'shipping',
    title: 'Shipping',
    summary: 'Rates, free shipping, letters',
    Form: ShippingSettings,
  },
  {
    path: 'tax',
    title: 'Sales tax',
    summary: 'The states where you collect it',
    Form: TaxSettings,
  },
  { path: 'policies', title: 'Policies', summary: 'Shipping and refunds', Form: PolicySettings },
  { path: 'about', title: 'About page', summary: 'Your picture and links', Form: AboutSettings },
  { path: 'faq', title: 'Fixed questions', summary: 'The five atop the FAQ', Form: FaqSettings },
  {
    path: 'props',
    title: 'Pictures and sounds',
    summary: 'IV bag, bandage, meltdown',
    Form: PropSettings,
  },
  {
    path: 'login',
    title: 'Your login',
    summary: 'Password, email, secret question',
    Form: LoginSettings,
  },
];

function Menu(): ReactNode {
  return (
    <AdminPage title="Settings">
      <Rows>
        {PAGES.map(({ path, title, summary }) => (
          <Row key={path} title={title} to={`/admin/settings/${path}`} end={<Icon name="right" />}>
            {summary}
          </Row>
        ))}
      </Rows>
    </AdminPage>
  );
}

function SettingsPage({ title, Form }: Page): ReactNode {
  return (
    <AdminPage title={title} back={{ to: '/admin/settings', label: 'Settings' }}>
      <Loaded query={useQuery(settingsQuery)}>{(reply) => <Form {...reply} />}</Loaded>
    </AdminPage>
  );
}

export function SettingsSection(): ReactNode {
  return (
    <Routes>
      <Route index element={<Menu />} />
      {PAGES.map((page) => (
        <Route key={page.path} path={page.path} element={<SettingsPage {...page} />} />
      ))}
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
