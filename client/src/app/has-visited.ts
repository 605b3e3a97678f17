const FLAG = 'hasVisited';

// Where session storage is blocked, a session cookie stands in, so that the way back from the
// payment page does not ask again.

export function hasVisited(): boolean {
  try {
    return sessionStorage.getItem(FLAG) !== null;
  } catch {
    return navigator.cookieEnabled && document.cookie.includes(`${FLAG}=`);
  }
}

export function rememberVisit(): void {
  try {
    sessionStorage.setItem(FLAG, 'true');
  } catch {
    if (navigator.cookieEnabled) document.cookie = `${FLAG}=true; path=/; samesite=lax`;
  }
}
