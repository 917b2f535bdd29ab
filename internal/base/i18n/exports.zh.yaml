error.exports_busy: "正在进行的导出已达上限，请几秒后再试。"
error.too_many_exports: "你已有 {{.Most}} 个导出正在下载，达到了上限。请等其中一个完成后再试。"
error.old_boards_busy: "请求往期比赛榜单的人很多，这个榜单还没有准备好。请一分钟后再试。"
