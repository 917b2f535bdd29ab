worker.storing_data: "正在保存测试数据"
worker.build_failed: "Quarry 出错了，这不是题目包的问题：{cause}"
