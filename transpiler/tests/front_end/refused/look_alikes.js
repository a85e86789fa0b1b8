// 全角の（かっこ）や“引用符”は、コメントと文字列の中なら自由です。
const 題名 = "「全角」（です）";

function tick(g, input) {
	const 状態 = g.state;
	状態.速さ = abs（状態.速さ); // refused
	状態.名前 = “太郎”; // refused
	状態.名前 = "太郎”; // refused
	if (状態.速さ ＝＝＝ 0) { return; } // refused
	状態.速さ = １２０; // refused
	状態.位置 = [1、2]; // refused
	状態.速さ = 1； // refused
	状態.速さ = −1; // refused
	状態.速さ = 状態.距離 / 2; // refused
	状態.速さ =　1;
}
