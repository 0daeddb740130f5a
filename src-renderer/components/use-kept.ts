import { type UseStorageReturnValue, useSessionStorage } from '@mantine/hooks';

/** State that is still there after a reload, or on coming back to a view. */
export function useKept<Value>(name: string, defaultValue: Value): UseStorageReturnValue<Value> {
  return useSessionStorage({ key: `foilwright.${name}`, defaultValue, getInitialValueInEffect: false });
}
