import { Command, Option } from 'commander';
import packageFile from '../../package.json' with { type: 'json' };
import { count, designChoice, listOf, numberList, numberOf, oneForTheSet, seconds } from './option-values.ts';

const dollars = numberOf({ unit: 'US$' });
const share = numberOf({ min: 0, max: 1 });

// Every action imports its command when it runs, so that --help loads none of them.

export const program: Command = new Command('foilwright')
  .description(
    'Design airfoils with Bayesian optimization, XFOIL and Claude.\nWith no command, opens the app.',
  )
  .version(packageFile.version)
  .showHelpAfterError('Add --help for the options.');

function command(usage: string, description: string): Command {
  return program.command(usage).description(description).option('--json', 'print the result as JSON alone');
}

function driving(subcommand: Command): Command {
  return subcommand
    .optionsGroup('Options:')
    .option('--save-best <file>', 'write the best section: .dat, .csv, .dxf or .svg')
    .option('--time-limit <seconds>', 'stop by then, with the best confirmed design', seconds)
    .option('--spending-cap <dollars>', 'the most that Claude may cost, over the whole campaign', dollars)
    .option('--allow-command', 'let the program that the problem names run');
}

function shapingASet(subcommand: Command): Command {
  return subcommand
    .optionsGroup('A set of polars (a list is 1,2 or a range 0:10:0.5):')
    .option('--re <list>', 'Reynolds numbers', numberList)
    .option('--flap <list>', 'flap angles in degrees, down positive', listOf({ unit: '°' }))
    .option('--hinge <x>', "the flap's hinge, as x/c", share)
    .option('--alpha <list>', 'angles of attack (default: -15 to 22 degrees)', listOf({ unit: '°' }))
    .option('--ncrit <n>', 'critical amplification', oneForTheSet)
    .option('--mach <m>', 'Mach number', oneForTheSet)
    .option('--trip-top <x>', 'forced transition on the upper surface, as x/c', share)
    .option('--trip-bottom <x>', 'forced transition on the lower surface, as x/c', share)
    .optionsGroup('Options:');
}

function advisorOption(description: string): Option {
  return new Option('--advisor <name>', description).choices(['claude', 'builtin']);
}

program.commandsGroup('Campaigns:');

command('draft <description>', 'have Claude write a problem file from a description, with its assumptions')
  .option('--baseline <section>', 'a coordinate file or a NACA name to start from')
  .option('--save <file>', 'write the problem file')
  .action(async (text, options) => (await import('./commands/draft.ts')).draft(text, options));

driving(command('run <problem>', 'run a problem file, an Xoptfoil2 job or an example, unattended'))
  .option('--strategy <name>', 'auto (the default), gp-only, gp-led, llm-led or cycle-K')
  .option('--init <starts>', 'auto (the default), random, lhs, sobol, single, diamond, debate or tournament')
  .addOption(advisorOption('claude when there is a key, unless given'))
  .option('--seed <n>', 'the same seed repeats a run (default: 0)', count)
  .option('--initial <n>', 'starting designs, in place of the budget', count)
  .option('--iterations <n>', 'designs after the starts, in place of the budget', count)
  .option('--batch-size <n>', 'designs chosen and solved together (default: 1)', count)
  .option('--no-prior', 'make no use of the learned prior')
  .option('--name <name>', "the campaign's name")
  .option('--from <campaign>', "keep a campaign's results where they still apply")
  .option('--results <file>', 'start from earlier results in a CSV file')
  .addOption(
    new Option('--evaluator <name>', "in place of the problem's").choices(['xfoil', 'pool', 'manual']),
  )
  .optionsGroup("Claude and the paper's strategies:")
  .option('--model <id>', 'the model, in place of the one in Settings')
  .option('--start-model <id>', 'another model for the starts')
  .option('--shortlist-size <k>', 'candidates ranked in each iteration (default: 16)', count)
  .option('--blend-weight <w>', "the advisor's share of the blend (default: 0.5)", share)
  .option('--orderings <n>', 'orderings of the observations for each prediction (default: 3)', count)
  .option('--no-hypothesis-update', 'keep the first hypothesis and region throughout')
  .option('--per-design', 'one call for each design and ordering, as in the paper')
  .option('--uninformed', 'send nothing that hints at airfoils')
  .option('--context <file>', 'text that replaces the domain context')
  .option('--notes <file>', 'text to add to the domain context')
  .option('--roles <file>', 'YAML that gives the nodes of the start topology their roles')
  .action(async (problem, options) => (await import('./commands/run.ts')).run(problem, options));

driving(command('resume <campaign>', 'carry on from where a campaign stopped'))
  .option('--problem <file>', 'go on under a changed problem, keeping every result that still applies')
  .addOption(
    new Option('--accept <n>', 'go on under this proposed change to the brief')
      .argParser(count)
      .conflicts('problem'),
  )
  .option('--leaders <n>', 'solve at most this many earlier designs for what a changed problem reads', count)
  .option('--extend <n>', 'add this many designs to the budget', count)
  .addOption(
    new Option('--iterations <n>', 'this many more designs, in place of what is left of the budget')
      .argParser(count)
      .conflicts('extend'),
  )
  .option('--results <file>', 'take measured results from a CSV file first')
  .addOption(advisorOption('change the advisor from here on'))
  .option('--model <id>', 'change the model from here on')
  .option('--start-model <id>', 'change the model for starts that are still to be proposed')
  .action(async (campaign, options) => (await import('./commands/resume.ts')).resume(campaign, options));

command(
  'ask <campaign> <words>',
  'put a question or a wish to Claude; a wish comes back as a proposed change',
).action(async (campaign, words, options) =>
  (await import('./commands/ask.ts')).ask(campaign, words, options),
);
command('proposals <campaign>', 'list the proposed changes to the brief')
  .option('--refuse <n>', 'refuse this one', count)
  .action(async (campaign, options) => (await import('./commands/ask.ts')).proposals(campaign, options));

command(
  'claims <campaign>',
  "list the built-in advisor's claims about a free form's best design, or test one",
)
  .option('--test <n>', 'test this claim; it adds one design to a budget that is spent', count)
  .option('--allow-command', 'let the program that the problem names run')
  .action(async (campaign, options) => (await import('./commands/claims.ts')).claims(campaign, options));

command('replay <campaign>', 'print a campaign step by step, with no solver or model call').action(
  async (campaign, options) => (await import('./commands/replay.ts')).replay(campaign, options),
);

command(
  'tradeoff <campaign>',
  'trace the objective against a limit, in confirmed designs and beside the budget',
)
  .option('--limit <name>', 'a measure as a problem file names it, such as thickness, liftToDrag or clMax')
  .option('--from <value>', "one end of the range, in the file's units", numberOf({}))
  .option('--to <value>', 'its other end', numberOf({}))
  .option('--point <which>', 'the operating point, by name or number, unless only one has that limit')
  .option('--x <station>', 'the station of thicknessAt, as x/c', share)
  .option('--points <n>', 'levels of the limit, from 2 to 25 (default: 9)', count)
  .addOption(
    new Option('--side <side>', 'the side to move (default: the one that is limited)').choices([
      'min',
      'max',
    ]),
  )
  .option(
    '--solves <n>',
    "the most designs to solve; the problem's own program solves none without it",
    count,
  )
  .option('--allow-command', 'let the program that the problem names run')
  .option('--save <folder>', "write each point's section")
  .option('--pick <limit>', 'make the point at this limit the brief, and its design the best', numberOf({}))
  .action(async (campaign, options) => (await import('./commands/tradeoff.ts')).tradeoff(campaign, options));

const library = (): Promise<typeof import('./commands/library.ts')> => import('./commands/library.ts');

command('list [search]', 'list the saved campaigns')
  .option('--deleted', 'list the bin instead')
  .action(async (search, options) => (await library()).list(search, options));
command('fork <campaign>', 'copy a campaign as it stood at a review, to resume or to steer in the app')
  .requiredOption('--at <iteration>', 'the iteration whose review opens again', count)
  .option('--name <name>', "the fork's name")
  .action(async (campaign, options) => (await library()).fork(campaign, options));
command('rename <campaign> <name>', 'rename a campaign').action(async (campaign, name, options) =>
  (await library()).rename(campaign, name, options),
);
command('delete <campaign>', 'move a campaign to the bin, which keeps it for 30 days').action(
  async (campaign, options) => (await library()).remove(campaign, options),
);
command('restore <campaign>', 'take a campaign out of the bin').action(async (campaign, options) =>
  (await library()).restore(campaign, options),
);

program.commandsGroup('Studies:');

command('study <study>', 'compare methods over many seeds: a study file, baselines or paper')
  .requiredOption('--out <folder>', 'for the report, CSV files and results; give it again to resume')
  .option('--estimate', 'show the runs, calls and cost that are left, and run nothing')
  .option('--yes', 'spend up to the cap without asking')
  .option('--spending-cap <dollars>', 'the most to spend now (default: 1.5 times the estimate)', dollars)
  .option('--without-claude', 'run only the methods that need no key')
  .option('--model <id>', 'the model from here on, but for methods that name their own')
  .option('--start-model <id>', 'the same, for the starts alone')
  .addOption(advisorOption('the advisor from here on'))
  .option('--method <names...>', 'change only these methods, even if they name their own model')
  .option('--repeats <n>', 'only the first so many repeats, as a trial', count)
  .option('--threads <n>', 'worker threads (default: one for each core)', count)
  .option('--allow-command', 'let the program that the problem names run')
  .action(async (study, options) => (await import('./commands/study.ts')).study(study, options));

program.commandsGroup('Files:');

shapingASet(command('save <campaign>', "write a design's section or polars, or the history"))
  .option('--design <which>', "a design's number, best or baseline", designChoice, 'best')
  .option('--section <file>', 'the section: .dat, .csv, .dxf or .svg')
  .option('--chord <mm>', 'the chord for DXF and SVG (default: 200)', numberOf({ unit: 'mm' }))
  .option('--polar <file>', "a polar in XFOIL's format")
  .option('--polars <folder>', "a set of polars for XFLR5 or flow5, by default around the problem's flows")
  .option('--point <which>', 'the operating point, by name or number, whose polar and flap angle to take')
  .option('--history <file>', 'every design and its results as CSV')
  .option('--sheet <file>', 'a CSV form for the results that a manual campaign waits for')
  .action(async (campaign, options) => (await import('./commands/save.ts')).save(campaign, options));
command('export <campaign>', 'write a campaign as one file that any Foilwright can replay')
  .requiredOption('--out <file>', 'the file to write, by custom NAME.foilwright')
  .action(async (campaign, options) => (await library()).exportToFile(campaign, options));
command('report <campaign>', 'write a report that stands alone and prints well')
  .requiredOption('--out <file>', 'the HTML file to write')
  .action(async (campaign, options) => (await import('./commands/report.ts')).report(campaign, options));
command('import <file>', 'add an exported campaign').action(async (file, options) =>
  (await library()).importFromFile(file, options),
);

program.commandsGroup('Sections:');

command('analyze <section>', 'solve naca6409 or a coordinate file; every point is confirmed')
  .requiredOption('--re <r>', 'Reynolds number', numberList)
  .addOption(
    new Option('--alpha <a>', 'angle of attack in degrees').argParser(listOf({ unit: '°' })).conflicts('cl'),
  )
  .option('--cl <c>', 'lift coefficient', numberList)
  .option('--ncrit <n>', 'critical amplification (default: 9)', numberList)
  .option('--mach <m>', 'Mach number (default: 0)', numberList)
  .option('--trip-top <x>', 'forced transition on the upper surface, as x/c', share)
  .option('--trip-bottom <x>', 'forced transition on the lower surface, as x/c', share)
  .option('--sqrt-cl', 'take --re as Re sqrt(CL)')
  .option('--stall', 'also give the first peak of lift in each flow, and its angle')
  .option('--flow', 'also give transition, bubbles and separation, and the parts of the drag')
  .addOption(
    new Option('--predict', "give the prior's answer and its spread, with no XFOIL").conflicts('flow'),
  )
  .addHelpText(
    'after',
    '\n--re, --alpha, --cl, --ncrit and --mach each take a list (1,2) or a range (0:10:0.5).',
  )
  .action(async (section, options) => (await import('./commands/analyze.ts')).analyze(section, options));
shapingASet(
  command('polars <section>', 'write a set of polars of naca6409 or a coordinate file, for XFLR5 or flow5'),
)
  .requiredOption('--out <folder>', 'for the sections and their polars')
  .action(async (section, options) => (await import('./commands/polars.ts')).polars(section, options));
command('inspect <files...>', 'measure coordinate files, and say what was normalized').action(
  async (files, options) => (await import('./commands/inspect.ts')).inspect(files, options),
);

program.commandsGroup('The app:');

program
  .command('serve')
  .description('serve the app to a browser on this machine')
  .option('--port <n>', 'the port; 0 takes any that is free', count)
  .option('--open', 'open the browser')
  .action(async (options) => (await import('./commands/serve.ts')).serve(options));
command('doctor', 'check each part, and name the cure for any fault').action(async (options) =>
  (await import('./commands/doctor.ts')).doctor(options),
);
