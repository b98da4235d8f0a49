add_ridge_tool(ridge-opt RidgePipelines)
