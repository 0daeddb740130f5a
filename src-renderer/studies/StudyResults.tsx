import { useThrottledValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { REPORT_STYLE } from '../../src-shared/report/style.ts';
import { api, unwrap } from '../api.ts';
import { QueryStatus } from '../components/States.tsx';
import { StudyContent } from './StudyContent.tsx';
import classes from './studies.module.css';

const REDRAW_MILLISECONDS = 5000;

/** The report's own tables and figures, which follow a running study at a calm pace. */
export function StudyResults({
  study: { id, finished, failed, running },
}: {
  study: StudyStatus;
}): JSX.Element {
  const progress = `${finished}/${failed}`;
  const calmProgress = useThrottledValue(progress, REDRAW_MILLISECONDS);
  const results = useQuery({
    queryKey: ['study results', id, running ? calmProgress : progress],
    queryFn: () => unwrap(api.studies[':id'].results.$get({ param: { id } })),
    placeholderData: keepPreviousData,
  });
  return (
    <div className={classes.sheet}>
      <style>{REPORT_STYLE}</style>
      <QueryStatus query={results} label="Working out the results" title="The results did not load" />
      {results.data && <StudyContent results={results.data} />}
    </div>
  );
}
