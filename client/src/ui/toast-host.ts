// A modal dialog covers everything outside it and makes it inert. So toasts are drawn in an
// element of their own, which moves into whichever dialog is on top.
let host: HTMLElement | undefined;
let openDialogs: HTMLDialogElement[] = [];

export function toastHost(): HTMLElement {
  return (host ??= document.body.appendChild(document.createElement('div')));
}

function moveHost(): void {
  (openDialogs.at(-1) ?? document.body).append(toastHost());
}

/** Moves the toasts into the dialog, until the returned function is called. */
export function hostToastsIn(dialog: HTMLDialogElement): () => void {
  openDialogs.push(dialog);
  moveHost();
  return () => {
    openDialogs = openDialogs.filter((other) => other !== dialog);
    moveHost();
  };
}
