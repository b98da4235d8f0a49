add_ridge_tool(ridge-run RidgeExecution)
