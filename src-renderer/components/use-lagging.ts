import { throttle } from 'es-toolkit';
import { useEffect, useMemo, useState } from 'react';

/** A value that follows `value` after `milliseconds`, and as often as that while it keeps changing. */
export function useLagging<Value extends object>(value: Value, milliseconds: number): Value {
  const [lagging, setLagging] = useState(value);
  const follow = useMemo(() => throttle(setLagging, milliseconds, { edges: ['trailing'] }), [milliseconds]);
  useEffect(() => follow(value), [follow, value]);
  useEffect(() => follow.cancel, [follow]);
  return lagging;
}
