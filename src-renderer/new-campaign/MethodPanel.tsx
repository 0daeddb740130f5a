import { Stack } from '@mantine/core';
import { type JSX, memo } from 'react';
import {
  isTopology,
  type Method,
  needsClaude,
  TOPOLOGIES,
  usesAdvisor,
} from '../../src-shared/campaign/method.ts';
import { parseStrategy, STRATEGIES, strategyName } from '../../src-shared/campaign/strategy.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { Hint, SettingsLink } from '../components/controls.tsx';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { Panel } from '../components/Panel.tsx';
import { TopologyGraph } from '../components/TopologyGraph.tsx';
import type { MethodDraft } from './draft.ts';
import { useFaults, useInputError } from './faults.ts';
import { type Field, narrowed, type Part, sameProps } from './field.ts';
import classes from './form.module.css';
import { Choice, Fold, GroupFaults, LongTextField } from './inputs.tsx';
import { ClaudeOptions, ContextOptions, SearchOptions } from './MethodOptions.tsx';
import { ADVISORS, STARTS } from './method-choices.ts';

function StrategyFields({ strategy }: { strategy: Part<string> }): JSX.Element {
  const { kind, period } = parseStrategy(strategy.value);
  const error = useInputError(strategy.path);
  return (
    <div className={classes.cluster}>
      <Choice
        label="Strategy"
        choices={STRATEGIES}
        value={kind}
        onChange={(to) => strategy.switchTo({ from: kind, to, fresh: strategyName(to) })}
        flex={1}
      />
      {period !== null && (
        <NumberEntry
          size="xs"
          label="k"
          w={52}
          kind={{ whole: true }}
          value={period}
          onChange={(value, text) => strategy.set(strategyName(kind, value || text))}
          error={error && '1 to 9999'}
        />
      )}
    </div>
  );
}

function Roles({ method }: { method: Field<MethodDraft> }): JSX.Element | null {
  const { init } = method.value;
  if (!isTopology(init)) return null;
  const roles = method.at('roles');
  return (
    <>
      <Hint>Write a role for any call. One planning call assigns the roles that you leave empty.</Hint>
      <TopologyGraph topology={init}>
        {({ id, label }) => (
          <LongTextField
            field={roles.at(id) as Field<string | undefined>}
            aria-label={`Role of ${label}`}
            placeholder="Assigned by Claude"
            rows={2}
          />
        )}
      </TopologyGraph>
    </>
  );
}

interface MethodPanelProps {
  method: Field<MethodDraft>;
  /** The method with Settings' defaults filled in. */
  resolved: Method;
  problem: Problem | null;
  hasKey: boolean;
}

export const MethodPanel = memo(function MethodPanel({
  method,
  resolved,
  problem,
  hasKey,
}: MethodPanelProps): JSX.Element {
  const faults = useFaults(method.path);
  const faultIn = (...keys: (keyof Method)[]): boolean =>
    faults.some(({ path }) => keys.some((key) => path === method.at(key).path));
  const optionsFault = faultIn('model', 'startModel', 'spendingCap', 'blendWeight', 'orderings');
  const contextFault = faultIn('context', 'notes');
  const spendingCap = narrowed<number | string>(method.at('spendingCap'), resolved.spendingCap);
  return (
    <Panel title="Method" note="The defaults suit most jobs.">
      <Stack gap="sm">
        <div className={classes.grid}>
          <StrategyFields strategy={method.at('strategy')} />
          <Choice
            label="Starts"
            choices={STARTS}
            value={resolved.init}
            onChange={method.at('init').set}
            disabled={hasKey ? [] : [...TOPOLOGIES]}
            error={faultIn('init')}
          />
          {usesAdvisor(resolved) && (
            <Choice
              label="Advisor"
              choices={ADVISORS}
              value={resolved.advisor}
              onChange={method.at('advisor').set}
              disabled={hasKey ? [] : ['claude']}
              error={faultIn('advisor')}
            />
          )}
        </div>
        <GroupFaults path={method.path} />
        {!hasKey && (
          <Hint>
            To use Claude, <SettingsLink>add an API key in Settings</SettingsLink>. This form is kept
            meanwhile.
          </Hint>
        )}
        <Roles method={method} />
        <Fold title="Search options" faulty={faultIn('seed', 'batchSize', 'shortlistSize')}>
          <SearchOptions method={method} />
        </Fold>
        {(needsClaude(resolved) || optionsFault || contextFault) && (
          <>
            <Fold title="Models, predictions and spending" faulty={optionsFault}>
              <ClaudeOptions method={method} resolved={resolved} spendingCap={spendingCap} />
            </Fold>
            <Fold
              title={`What Claude is told${resolved.context === undefined ? '' : ' (edited)'}`}
              faulty={contextFault}
            >
              <ContextOptions method={method} problem={problem} />
            </Fold>
          </>
        )}
      </Stack>
    </Panel>
  );
}, sameProps);
