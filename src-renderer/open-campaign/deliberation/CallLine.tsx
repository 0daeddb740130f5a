import { IconChevronRight } from '@tabler/icons-react';
import { Fragment, type JSX, type ReactNode, useState } from 'react';
import type { ToolCall } from '../../../src-shared/campaign/deliberation.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { askedOf, lineOf, type Passage, passagesOf, termFor } from './call-text.ts';
import classes from './Deliberation.module.css';

function ResultTable({ rows: [header, ...rows] }: Pick<Passage, 'rows'>): JSX.Element {
  const columns = header.map((title, place) => ({
    title,
    words: rows.some((row) => / .* /.test(row[place] ?? '')),
    cell: (row: string[]) => termFor(row[place] ?? ''),
  }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too.
    <div className={classes.table} tabIndex={0}>
      <DataTable rows={rows} columns={columns} />
    </div>
  );
}

function Exchange({ call: { input, result, failed } }: { call: ToolCall }): JSX.Element {
  return (
    <div className={classes.exchange}>
      <h4>Claude asked</h4>
      <dl>
        {askedOf(input).map(([label, value], place) => (
          <Fragment key={place}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
      <h4>{failed ? 'It was refused' : 'It was told'}</h4>
      {passagesOf(result).map(({ text, rows }, place) => (
        <Fragment key={place}>
          <p>{text}</p>
          {rows.length > 0 && <ResultTable rows={rows} />}
        </Fragment>
      ))}
    </div>
  );
}

/** One use of a tool as a line, which opens on what was asked and what came back. */
export function CallLine({ call, drawing }: { call: ToolCall; drawing?: ReactNode }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      className={classes.call}
      data-failed={call.failed || undefined}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <IconChevronRight size={13} />
        <span>{lineOf(call)}</span>
        {drawing}
      </summary>
      {isOpen && <Exchange call={call} />}
    </details>
  );
}
