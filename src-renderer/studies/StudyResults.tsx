import { useThrottledValue } from '@mantine/hooks';
import { type JSX, useMemo } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { studyContent } from '../../src-shared/report/study/report.ts';
import { REPORT_STYLE } from '../../src-shared/report/style.ts';
import { api, unwrap, useLoad } from '../api.ts';
import { Failed, Loading } from '../components/States.tsx';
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
  const { data, error, reload } = useLoad(
    () => unwrap(api.studies[':id'].results.$get({ param: { id } })),
    [id, running ? calmProgress : progress],
  );
  const markup = useMemo(() => data && { __html: String(studyContent(data)) }, [data]);
  return (
    <div className={classes.sheet}>
      <style>{REPORT_STYLE}</style>
      {error && <Failed title="The results did not load" message={error} onRetry={reload} />}
      {!error && !markup && <Loading label="Working out the results" />}
      {/* The report's template escapes all outside text. */}
      {!error && markup && <div className="report" dangerouslySetInnerHTML={markup} />}
    </div>
  );
}
