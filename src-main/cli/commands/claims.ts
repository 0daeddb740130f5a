import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { handlesOf } from '../../../src-shared/claims/change.ts';
import { statementOf } from '../../../src-shared/claims/record.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { extendBudget } from '../../campaign/amend.ts';
import { closingCheck } from '../../campaign/check.ts';
import { testClaim } from '../../campaign/claims.ts';
import { builtinClaims } from '../../campaign/consult.ts';
import { claimInWords, claimJson, testInWords, testJson } from '../claims.ts';
import { type DriveOptions, requireConsent } from '../drive.ts';
import { interruption } from '../interruption.ts';
import { whatToMeasure } from '../measured.ts';
import { print, remark } from '../output.ts';
import { withServices } from '../with-services.ts';

interface ClaimsOptions extends Pick<DriveOptions, 'json' | 'allowCommand'> {
  test?: number;
}

export function claims(reference: string, options: ClaimsOptions): Promise<void> {
  return withServices(async ({ library, driver, optimizer }) => {
    const id = library.find(reference);
    const log = library.read(id);
    if (handlesOf(designSpace(log.state.problem)).length === 0)
      throw new UserError('Only a free-form design has claims to test.');
    const offered = await builtinClaims(log, optimizer);
    if (options.test === undefined) {
      const { tests } = log.state;
      return print(options, { claims: offered.map(claimJson), tests: tests.map(testJson) }, () =>
        [
          ...(tests.length > 0 ? ['Tested:', ...tests.map(testInWords), ''] : []),
          offered.length > 0
            ? `To test, with: foilwright claims ${id} --test NUMBER`
            : 'No effect is sure enough to claim.',
          ...offered.map((claim, place) => `  ${place + 1}. ${claimInWords(claim)}`),
        ].join('\n'),
      );
    }

    const claim = offered[options.test - 1];
    if (!claim)
      throw new UserError(
        `There is no claim ${options.test}: the advisor has ${formatCount(offered.length, 'claim')}.`,
      );
    if (!library.store.isCommandAllowed(id)) {
      await requireConsent(log.state.problem, options);
      library.store.allowCommand(id);
    }
    interruption().addEventListener('abort', () => void driver.stopAll());
    await driver.aside(id, async (context) => {
      // The test would solve whatever else waits, too.
      if (['solve-baseline', 'evaluate', 'judge'].includes(nextStep(context.log.state)))
        throw new UserError(
          `The campaign has other solves to finish first: foilwright resume ${id}`,
          'conflict',
        );
      if (context.log.state.remaining === 0) extendBudget(context.log, 1);
      const test = await testClaim(context, statementOf(claim), claim.by);
      if (nextStep(context.log.state) === 'finished') await closingCheck(context);
      print(options, testJson(test), () => testInWords(test));
      if (!test.ruling) remark(whatToMeasure(id, context.log.state));
    });
  });
}
