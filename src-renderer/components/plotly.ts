import bar from 'plotly.js/lib/bar';
import contour from 'plotly.js/lib/contour';
import Plotly from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';

// The core brings scatter. The WebGL traces are left out: they are large, and they need eval.
Plotly.register([bar, contour, heatmap]);

export { Plotly };
