// The server writes grid-data.js, in studio/service/grid_data.py.

import type { GridData } from "../common/types.js";

export const grids: Record<string, GridData>;
export const letterColours: Record<string, string>;
export const groupColours: string[];
