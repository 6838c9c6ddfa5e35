// Right, and too slow: an insertion sort for each subject.
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        List<int[]> students = new ArrayList<>();
        for (int i = 0; i < n; i++)
            students.add(new int[] {in.nextInt(), in.nextInt(), in.nextInt(), in.nextInt(), in.nextInt()});
        StringJoiner winners = new StringJoiner(" ");
        for (int s = 1; s <= 4; s++) {
            List<int[]> sorted = new ArrayList<>();
            for (int[] one : students) {
                int at = 0;
                for (int[] other : sorted)
                    if (other[s] > one[s] || other[s] == one[s] && other[0] < one[0]) at++;
                sorted.add(at, one);
            }
            winners.add("" + sorted.get(0)[0]);
            students.remove(sorted.get(0));
        }
        System.out.println(winners);
    }
}
