import { useHashLocation } from 'wouter/use-hash-location';

/** Goes to a route such as `/compare?ids=a,b`. Wouter's own would move the query out of the hash. */
export function navigate(to: string, { replace = false }: { replace?: boolean } = {}): void {
  if (replace) location.replace(`#${to}`);
  else location.assign(`#${to}`);
}

export function useHashPath(): [string, typeof navigate] {
  const [route] = useHashLocation();
  return [route.split('?')[0], navigate];
}

export function useHashSearch(): string {
  const [route] = useHashLocation();
  return route.split('?')[1] ?? '';
}
