import { useQuery } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { Icon } from '../../../ui/icon.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { NotFound } from '../../../ui/not-found.tsx';
import { OfficePage } from '../ui/office-page.tsx';
import { Row, Rows } from '../ui/rows.tsx';
import { AboutSettings } from './about-settings.tsx';
import { FaqSettings } from './faq-settings.tsx';
import { LoginSettings } from './login-settings.tsx';
import { PolicySettings } from './policy-settings.tsx';
import { PropSettings } from './prop-settings.tsx';
import { settingsQuery } from './settings-queries.ts';
import { ShippingSettings } from './shipping-settings.tsx';
import { ShopSettings } from './shop-settings.tsx';
import { TaxSettings } from './tax-settings.tsx';

interface Page {
  path: string;
  title: string;
  holds: string;
  Form: ComponentType<SettingsReply>;
}

const PAGES: Page[] = [
  { path: 'shop', title: 'Your shop', holds: 'Names, time zone, age gate', Form: ShopSettings },
  {
    path: 'shipping',
    title: 'Shipping',
    holds: 'Rates, free shipping, letters',
    Form: ShippingSettings,
  },
  { path: 'tax', title: 'Sales tax', holds: 'The states where you collect it', Form: TaxSettings },
  { path: 'policies', title: 'Policies', holds: 'Shipping and refunds', Form: PolicySettings },
  { path: 'about', title: 'About page', holds: 'Your picture and links', Form: AboutSettings },
  { path: 'faq', title: 'Fixed questions', holds: 'The five atop the FAQ', Form: FaqSettings },
  {
    path: 'props',
    title: 'Pictures and sounds',
    holds: 'IV bag, bandage, meltdown',
    Form: PropSettings,
  },
  {
    path: 'login',
    title: 'Your login',
    holds: 'Password, email, secret question',
    Form: LoginSettings,
  },
];

function Menu(): ReactNode {
  return (
    <OfficePage title="Settings">
      <Rows>
        {PAGES.map(({ path, title, holds }) => (
          <Row key={path} title={title} to={`/admin/settings/${path}`} end={<Icon name="right" />}>
            {holds}
          </Row>
        ))}
      </Rows>
    </OfficePage>
  );
}

function SettingsPage({ title, Form }: Page): ReactNode {
  return (
    <OfficePage title={title} back={{ to: '/admin/settings', label: 'Settings' }}>
      <Loaded query={useQuery(settingsQuery)}>{(reply) => <Form {...reply} />}</Loaded>
    </OfficePage>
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
