import 'react-toastify/ReactToastify.css';
import './toasts.css';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { cssTransition, ToastContainer } from 'react-toastify/unstyled';
import { toastHost } from './toast-host.ts';

const drop = cssTransition({ enter: 'toast-enter', exit: 'toast-exit' });

export function Toasts(): ReactNode {
  return createPortal(
    <ToastContainer position="top-center" theme="dark" autoClose={5000} transition={drop} />,
    toastHost(),
  );
}
