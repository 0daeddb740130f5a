import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { messageOf } from '../../src-shared/errors.ts';

export interface Latest<Value> {
  /** The last answer, which stays while the next is on its way. */
  data: Value | undefined;
  /** Whether `data` answers an earlier question. */
  stale: boolean;
  error: string | null;
  retry: () => void;
}

/**
 * Asks whenever `question` changes and is not null, after it has held for `settle` milliseconds.
 * The optimizer cannot be interrupted, so one request is in flight and those overtaken are never sent.
 */
export function useLatest<Value>(
  question: string | null,
  ask: () => Promise<Value>,
  settle = 0,
): Latest<Value> {
  const [reply, setReply] = useState<{ question: string; data?: Value; error?: string } | null>(null);
  const inFlight = useRef(false);
  const send = useEffectEvent(async (asked: string) => {
    inFlight.current = true;
    const outcome = await ask().then(
      (data) => ({ data }),
      (error) => ({ error: messageOf(error) }),
    );
    inFlight.current = false;
    setReply({ question: asked, ...outcome });
  });
  useEffect(() => {
    if (question === null || question === reply?.question || inFlight.current) return;
    if (settle === 0) return void send(question);
    const timer = setTimeout(() => send(question), settle);
    return () => clearTimeout(timer);
  }, [question, reply, settle]);
  const stale = question !== reply?.question;
  return {
    data: reply?.data,
    stale,
    error: stale ? null : (reply.error ?? null),
    retry: () => setReply(null),
  };
}
