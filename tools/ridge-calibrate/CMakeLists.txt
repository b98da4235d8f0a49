add_ridge_tool(ridge-calibrate RidgeExecution)
