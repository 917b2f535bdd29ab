using System;
using System.Collections.Generic;

public class Program
{
    class Node
    {
        public string Text;
        public int Opened;
        public int Closed;

        public Node(string text, int opened, int closed)
        {
            Text = text;
            Opened = opened;
            Closed = closed;
        }
    }

    public static string[] Puzzle(int n)
    {
        List<string> results = new List<string>();
        if (n == 0)
        {
            results.Add("");
            return results.ToArray();
        }
        Stack<Node> stack = new Stack<Node>();
        Node root = new Node("(", 1, 0);
        stack.Push(root);
        while (stack.Count > 0)
        {
            Node node = stack.Pop();
            if (node.Opened == n && node.Closed == n)
            {
                results.Add(node.Text);
                continue;
            }
            if (node.Closed < node.Opened)
            {
                Node right = new Node(node.Text + ")", node.Opened, node.Closed + 1);
                stack.Push(right);
            }
            if (node.Opened < n)
            {
                Node left = new Node(node.Text + "(", node.Opened + 1, node.Closed);
                stack.Push(left);
            }
        }
        string[] answer = new string[results.Count];
        for (int i = 0; i < results.Count; i++)
        {
            answer[i] = results[i];
        }
        return answer;
    }
}
