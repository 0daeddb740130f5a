name: The whole paper
description: Both experiments, with their eleven comparisons corrected together as the paper does.
experiments: [paper-starts, paper-surrogates]
