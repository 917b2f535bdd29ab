worker.storing_data: "storing test data"
worker.build_failed: "Quarry failed, through no fault of the package's: {cause}"
